% The two arrays share one Boolean for each pair.
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: g) =
  forall (i in index_set(f)) (f[i] in index_set(g)) /\
  forall (j in index_set(g)) (g[j] in index_set(f)) /\
  forall (i in index_set(f), j in index_set(g)) (f[i] = j <-> g[j] = i);
