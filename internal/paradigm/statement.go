package paradigm

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/textio"
)

// maxOutput bounds a line of a program's output, and all the output of one that prints a board.
const maxOutput = 256 << 20

// A statement is what a program has said in one run.
type statement struct {
	take func(numbers []int) error // gets each solution as it is printed: see [kind.Source]

	solutions int
	none      bool // it says that there is no solution
	complete  bool // it says that there is no other, or no better one
	conflicts uint64
}

// add takes the text of a solution.
func (s *statement) add(solution string) error {
	var numbers []int
	for digits := range strings.FieldsFuncSeq(solution, func(r rune) bool { return (r < '0' || r > '9') && r != '-' }) {
		number, err := strconv.ParseInt(digits, 10, 32)
		if err != nil {
			return fmt.Errorf("its solution makes no sense at %s", textio.Quote(digits))
		}
		numbers = append(numbers, int(number))
	}
	s.solutions++
	return s.take(numbers)
}

// judge says why the statement does not meet the goal, if it does not.
func (s *statement) judge(goal kind.Goal) error {
	switch {
	case s.none && s.solutions > 0:
		return errors.New("it gives a solution, and says that there is none")
	case s.none:
	case s.solutions == 0:
		return errors.New("it gives no solution, and does not say that there is none")
	case !s.complete && goal == kind.All:
		return errors.New("it ended without saying that there are no more solutions")
	case !s.complete && goal == kind.Optimum:
		return errors.New("it ended without saying that its solution is optimal")
	}
	return nil
}

// eachLine trims the lines. It leaves out a last one that has no end, which a crash may have cut short.
func eachLine(r io.Reader, take func(line string) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxOutput)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, '\n'); end >= 0 {
			return end + 1, data[:end+1], nil
		}
		return 0, nil, nil
	})
	for lines.Scan() {
		if err := take(strings.TrimSpace(lines.Text())); err != nil {
			return err
		}
	}
	return lines.Err()
}
