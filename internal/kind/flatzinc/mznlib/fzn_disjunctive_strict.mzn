include "fzn_disjunctive.mzn";

% The strict form also keeps a task of no length out of the inside of the others.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  fzn_disjunctive(s, d) /\
  forall (i, j in index_set(s) where i != j /\ lb(d[i]) <= 0) (
    d[i] > 0 \/ s[i] <= s[j] \/ s[i] >= s[j] + d[j]
  );
