% A superqueen moves as a queen and as a knight. After n = 1, the first board with a
% solution is n = 10, which has 4.
%
%   minizinc --solver nqsat -D n=10 superqueens.mzn
include "alldifferent.mzn";

int: n;
array[1..n] of var 1..n: column;

constraint alldifferent(column);
constraint alldifferent([column[row] + row | row in 1..n]);
constraint alldifferent([column[row] - row | row in 1..n]);

% A knight's move goes one row and two columns, or two rows and one column.
constraint forall (rows in 1..2, row in 1..n - rows) (abs(column[row] - column[row + rows]) != 3 - rows);
