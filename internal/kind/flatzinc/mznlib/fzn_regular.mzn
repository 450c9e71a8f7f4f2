include "nqsat_table.mzn";

% Each step of the automaton is a row: a state, a symbol and the next state.
predicate fzn_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F) =
  let {
    array[int] of var int: word = array1d(x);
    array[0..length(x)] of var 1..Q: state;
    array[int] of int: steps = [[q, s, d[q, s]][k] | q in 1..Q, s in 1..S, k in 1..3 where d[q, s] > 0];
  } in
  state[0] = q0 /\ state[length(x)] in F /\
  forall (i in 1..length(x)) (nqsat_table([state[i - 1], word[i], state[i]], steps));
