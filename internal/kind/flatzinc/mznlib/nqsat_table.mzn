% The rows stand end to end, since FlatZinc has only flat arrays.
predicate nqsat_table(array[int] of var int: x, array[int] of int: rows);
