package problem_test

import (
	"fmt"
	"strings"

	"github.com/nqsat/nqsat/problem"
)

func ExampleRead() {
	p, skipped, err := problem.Read(strings.NewReader("Homework\n.Q..\n....\n..#.\n....\n"))
	fmt.Println(p.N, p.Queens, p.Blocked, skipped, err)

	_, _, err = problem.Read(strings.NewReader("letting n = 4\nletting init = [[0, 4]]\n"))
	fmt.Println(err)
	// Output:
	// 4 [1,2] [3,3] [1] <nil>
	// line 2: a row or column in init runs from 0 to 3, so it cannot be 4
}
