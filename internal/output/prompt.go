package output

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// A promptWriter buffers a fast stream of solutions, yet shows a slow one as it
// comes: nothing stays in the buffer for longer than longestWait.
type promptWriter struct {
	mu    sync.Mutex
	out   *bufio.Writer
	timer *time.Timer // nil when no flush is due
}

const longestWait = 50 * time.Millisecond

func newPromptWriter(w io.Writer) *promptWriter {
	return &promptWriter{out: bufio.NewWriterSize(w, 64<<10)}
}

func (w *promptWriter) write(text []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer == nil {
		w.timer = time.AfterFunc(longestWait, func() {
			_ = w.flush() // bufio keeps the error for the next call
		})
	}
	_, err := w.out.Write(text)
	return err
}

func (w *promptWriter) flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
	return w.out.Flush()
}
