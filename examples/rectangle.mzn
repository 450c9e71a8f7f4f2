% A queen in each row of a board that is wider than it is high. With 4 rows and 6 columns
% there are 46 solutions.
%
%   minizinc --solver nqsat -D "rows=4; columns=6" rectangle.mzn
include "alldifferent.mzn";

int: rows;
int: columns;
array[1..rows] of var 1..columns: column;

constraint alldifferent(column);
constraint alldifferent([column[row] + row | row in 1..rows]);
constraint alldifferent([column[row] - row | row in 1..rows]);
