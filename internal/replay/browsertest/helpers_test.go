package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var (
	program string          // nqsat, built from this tree
	browser context.Context // nil without Chromium
)

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) error {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("NQSAT_REQUIRE_PROGRAMS") == "" {
		m.Run()
		return nil
	} else if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "nqsat")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is temporary
	program = filepath.Join(dir, "nqsat")
	build := exec.Command("go", "build", "-C", "../../..", "-o", program, "./cmd/nqsat")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	// A container has no room for Chromium's sandbox, and only our own pages are opened.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.NoSandbox)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	browser, stop = chromedp.NewContext(allocator)
	defer stop()
	if err := chromedp.Do(browser); err != nil {
		return err
	}
	m.Run()
	return nil
}

// nqsat returns what the command prints, even if it finds no solution.
func nqsat(t *testing.T, args ...string) (stdout, stderr string) {
	t.Helper()
	if browser == nil {
		t.Skip("chromium is not installed")
	}
	var out, messages strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &out, &messages
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v: %v: %s", args, err, &messages)
	}
	return out.String(), messages.String()
}

// A tab shows a page. Any error of its script, and any request that it blocks, fails the test.
type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, args ...string) tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	nqsat(t, append([]string{"replay", "-o", path}, args...)...)
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	page := tab{t, ctx}
	page.do(chromedp.EmulateViewport(1920, 1080))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil {
				t.Errorf("the console has %+v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		cancel()
		<-done
	})
	page.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String()))
	return page
}

func (t tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, actions...); err != nil {
		t.Fatal(err)
	}
}

func (t tab) click(id string)   { t.Helper(); t.do(chromedp.Click(chromedp.CSS("#" + id))) }
func (t tab) press(keys string) { t.Helper(); t.do(chromedp.KeyEvent(keys)) }

func evaluate[T any](t tab, expression string) T {
	t.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func (t tab) waitFor(condition string) {
	t.Helper()
	if _, err := chromedp.Run(t.ctx, chromedp.Poll[bool](condition)); err != nil {
		t.Fatalf("waiting for %s: %v", condition, err)
	}
}

// texts returns the text of each element that a selector finds.
func (t tab) texts(selector string) []string {
	t.Helper()
	return evaluate[[]string](t, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector))
}

func (t tab) clock() int { return evaluate[int](t, `slider.valueAsNumber`) }

// A view is what the page shows at one step.
type view struct {
	HTML    string
	Lines   []string // of the trace, for each search
	Queens  []string // the columns of those that are drawn, as --format list prints them
	Clipped []string // the sentences that are too long for their boxes
}

// walk clicks a button until it is disabled, and returns each view, from the present one on.
func (t tab) walk(id string) []view {
	t.Helper()
	return evaluate[[]view](t, fmt.Sprintf(`{
		const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
		const view = () => ({
			HTML: document.querySelector("main").innerHTML,
			Lines: all(".line").map(e => e.textContent),
			Queens: all(".board").map(board => all("[href='#queen'], [href='#forced'], [href='#given']", board)
				.map(e => e.x.baseVal.value / e.width.baseVal.value + 1).join(" ")),
			Clipped: all(".sentence").filter(e => e.scrollHeight > e.clientHeight).map(e => e.textContent),
		});
		const button = document.getElementById(%q), views = [view()];
		while (button.ariaDisabled !== "true") {
			button.click();
			views.push(view());
		}
		views;
	}`, id))
}
