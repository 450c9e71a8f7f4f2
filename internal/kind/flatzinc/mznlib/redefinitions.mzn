% Set variables become Booleans, by MiniZinc's own decomposition.
include "nosets.mzn";

% A comparison that only has to imply something takes half the clauses of a reified one.
predicate int_le_imp(var int: a, var int: b, var bool: r);
predicate int_lt_imp(var int: a, var int: b, var bool: r);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
