package decimal

import "testing"

func TestNumbersAreExact(t *testing.T) {
	for text, want := range map[string]string{
		"0.30": "0.3", "+.5": "0.5", "7.": "7", "-1E-3": "-0.001", "1/4": "0.25", "2/6": "1/3", "010": "10",
		"0.1000000000000000000000001": "0.1000000000000000000000001",
	} {
		if value, ok := Parse(text); !ok || String(value) != want {
			t.Errorf("%s: got %v, want %s", text, value, want)
		}
	}
	for _, text := range []string{"", "0,3", "1/0", "0x10", "010/3", "1e999999", "nan", "1_0"} {
		if value, ok := Parse(text); ok {
			t.Errorf("%q is read as %v", text, value)
		}
	}
}
