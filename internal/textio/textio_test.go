package textio

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

func gzipped(t *testing.T, data []byte) []byte {
	t.Helper()
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		t.Fatal("gzip failed in memory")
	}
	return compressed.Bytes()
}

func asUTF16(text string, order binary.AppendByteOrder) (data []byte) {
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func readText(data []byte) (string, error) {
	in, err := Text(iotest.HalfReader(bytes.NewReader(data)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(in)
	return string(text), err
}

func TestTextUndoesEveryWrapping(t *testing.T) {
	for _, want := range []string{"", "a", "Q ♛ 👑\r\n", strings.Repeat("a👑", bufferSize/2)} {
		for name, data := range map[string][]byte{
			"plain": []byte(want), "BOM": []byte("\ufeff" + want),
			"UTF-16LE": asUTF16(want, binary.LittleEndian), "UTF-16BE": asUTF16(want, binary.BigEndian),
		} {
			for _, data := range [][]byte{data, gzipped(t, data)} {
				if got, err := readText(data); err != nil || got != want {
					t.Errorf("%s: got %.20q, %v; want %.20q", name, got, err, want)
				}
			}
		}
	}
}

// Binary proofs come in by the same way.
func TestTextLeavesBinaryAlone(t *testing.T) {
	want := "a\xff\xfe\x00\x01\x80"
	for _, data := range [][]byte{[]byte(want), gzipped(t, []byte(want))} {
		if got, err := readText(data); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestArchivesAreBinary(t *testing.T) {
	for line, want := range map[string]bool{
		"\xfd7zXZ\x00": true, "PK\x03\x04": true, "board.txt\x00\x00": true, "(\xb5/\xfd\x04": true,
		"caf\xe9\t\x1b[0m\f\r\x1a": false, "♛": false,
	} {
		if IsBinary([]byte(line)) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}

// Readers take io.EOF, and io.ReadFull's io.ErrUnexpectedEOF, for the end.
func isFailure(err error) bool {
	return err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF)
}

// No reader takes U+FFFD for data.
func TestCutCharacterShows(t *testing.T) {
	wide := asUTF16("👑", binary.LittleEndian)
	for end := 3; end < len(wide); end++ {
		if got, err := readText(wide[:end]); err != nil || !strings.HasPrefix(got, "\ufffd") {
			t.Errorf("UTF-16 cut to %d bytes: got %q, %v", end, got, err)
		}
	}
}

func TestLoneSurrogateSwallowsNothing(t *testing.T) {
	for _, data := range []string{"\xff\xfe\x3d\xd8\n\x007\x00", "\xff\xfe\x51\xdc\n\x007\x00"} {
		if got, err := readText([]byte(data)); err != nil || got != "\ufffd\n7" {
			t.Errorf("%q: got %q, %v", data, got, err)
		}
	}
}

func TestBombIsRefused(t *testing.T) {
	in, err := Text(bytes.NewReader(bytes.Repeat(gzipped(t, make([]byte, 1<<20)), 1000)))
	if err != nil {
		t.Fatal(err)
	}
	if n, err := io.Copy(io.Discard, in); !isFailure(err) || n < freeInflation || n > 2*freeInflation {
		t.Errorf("got %v after %d bytes", err, n)
	}
}

func TestMessages(t *testing.T) {
	cause := errors.New("cause")
	if err := Errorf(7, "a %w", cause); err.Error() != "line 7: a cause" || !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
	for _, c := range [][2]string{
		{Quote("a\x1b[2J\xff"), `"a\x1b[2J\xff"`},
		{Quote([]byte(strings.Repeat("♛", 20))), `"` + strings.Repeat("♛", 13) + `"…`},
		{Printable("♛ a\x1b\r\u202e\u009b\n"), `♛ a\x1b\r\u202e\u009b` + "\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"", "a\x1b\x9b", "\xef\xbb\xbfa", "\xff\xfe\x3d\xd8\x51\xdc", "\xfe\xff\xd8\x3d\x00a", "\x1f\x8b\x08", samples["xz"], samples["lzma"], samples["bzip2"]} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := readText(data)
		if bytes.HasPrefix(data, []byte{0xff, 0xfe}) && !utf8.ValidString(text) {
			t.Errorf("UTF-16 became %q", text)
		}
		for _, shown := range []string{Quote(data), strings.ReplaceAll(Printable(string(data)), "\n", "")} {
			if !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl) {
				t.Errorf("%q is not safe to print", shown)
			}
		}
	})
}
