% Pawns are obstacles: two queens may share a line if a pawn stands between them. One
% pawn lets 7 queens onto a 6 by 6 board, in 16 ways.
%
%   minizinc --solver nqsat -D "n=6; queens=7; pawns=1" pawns.mzn
int: n;
int: queens;
int: pawns;

array[1..n, 1..n] of var bool: queen;
array[1..n, 1..n] of var bool: pawn;

constraint sum(queen) = queens /\ sum(pawn) = pawns;
constraint forall (r, c in 1..n) (not (queen[r, c] /\ pawn[r, c]));

% A step of (down, across) goes along a row, a column or a diagonal.
constraint forall (
  r, c in 1..n, down in 0..1, across in -1..1, far in 1..n
  where (down = 1 \/ across = 1) /\ r + far * down <= n /\ c + far * across in 1..n
) (
  queen[r, c] /\ queen[r + far * down, c + far * across] ->
    exists (step in 1..far - 1) (pawn[r + step * down, c + step * across])
);

output [
  if fix(queen[r, c]) then "Q" elseif fix(pawn[r, c]) then "P" else "." endif ++ if c = n then "\n" else " " endif
  | r, c in 1..n
];
