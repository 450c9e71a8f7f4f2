package cli

import (
	"context"
	"fmt"
	"runtime"

	"github.com/nqsat/nqsat/internal/native/colorsplit"
)

// version is raised by hand for each release.
const version = "1.1.0"

func versionCommand() command {
	run := func(_ context.Context, c *console, _ []string) error { return c.print(versionText()) }
	return command{name: "version", define: noFlags(run)}
}

func versionText() string {
	return fmt.Sprintf("nqsat %s (%s, %s/%s, counting kernel %s)\n", version, runtime.Version(), runtime.GOOS,
		runtime.GOARCH, colorsplit.Kernel())
}
