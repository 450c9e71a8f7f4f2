package duration

import (
	"testing"
	"time"
)

func TestTimesHaveAboutThreeDigits(t *testing.T) {
	for text, want := range map[string]string{
		"26us": "0.026 ms", "999.6us": "1.00 ms", "1.234ms": "1.23 ms", "9.996ms": "10.0 ms", "99.96ms": "100 ms",
		"999.6ms": "1.00 s", "59.9s": "59.9 s", "59.96s": "1 min 0 s", "1234.4s": "20 min 34 s",
		"59m59.7s": "1 h 0 min", "49h29m40s": "49 h 30 min",
	} {
		if d, err := time.ParseDuration(text); err != nil || Brief(d) != want {
			t.Errorf("%s is %s, want %s: %v", text, Brief(d), want, err)
		}
	}
	if got := Rough(4600 * time.Millisecond); got != "5 s" {
		t.Errorf("4.6 s is roughly %s", got)
	}
}
