package testkit

import (
	"flag"
	"os"
)

// Property tests draw the same cases on every run, so that a failure can be
// repeated. -rapid.seed or RAPID_SEED asks for others.
func init() {
	if os.Getenv("RAPID_SEED") == "" {
		if err := flag.Set("rapid.seed", "1850"); err != nil {
			panic(err)
		}
	}
}
