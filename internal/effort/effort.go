// Package effort lets a caller bound a SAT search by its conflicts. Unlike a
// deadline, that gives the same outcome on every machine.
package effort

import (
	"context"
	"errors"
)

// ErrSpent ends a search that has met as many conflicts as it may.
var ErrSpent = errors.New("too many conflicts")

type key struct{}

// Limit returns a context under which gophersat gives up after so many
// conflicts. External solvers take no notice.
func Limit(ctx context.Context, conflicts int) context.Context {
	return context.WithValue(ctx, key{}, conflicts)
}

// Of returns the context's limit, if it has one.
func Of(ctx context.Context) (conflicts int, limited bool) {
	conflicts, limited = ctx.Value(key{}).(int)
	return conflicts, limited
}
