% Queens on a torus, where a diagonal that leaves the board comes back at the other side.
% There is a solution exactly if neither 2 nor 3 divides n. For n = 7 there are 28.
%
%   minizinc --solver nqsat -D n=7 toroidal.mzn
include "alldifferent.mzn";

int: n;
array[1..n] of var 1..n: column;

constraint alldifferent(column);
constraint alldifferent([(column[row] + row) mod n | row in 1..n]);
constraint alldifferent([(column[row] - row + n) mod n | row in 1..n]);
