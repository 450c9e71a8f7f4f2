// Package refusal makes the errors with which a library turns a request down.
package refusal

import (
	"errors"
	"fmt"
)

// Unsupported returns an [errors.ErrUnsupported] in words of its own.
func Unsupported(format string, args ...any) error { return unsupported(fmt.Sprintf(format, args...)) }

type unsupported string

func (u unsupported) Error() string { return string(u) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }
