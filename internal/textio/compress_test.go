package textio

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

const sampleText = "letting n = 8\n"

// samples hold sampleText as each tool compresses it. That of xz has two blocks.
var samples = map[string]string{
	"gzip": testkit.Gzip(sampleText),
	"xz": fromHex(
		"fd377a585a000004e6d6b44602c00c08210116009edb7ca90100076c657474696e67200054024ef633d769a802c00a06" +
			"21011600e28615c00100056e203d20380a0000002bb5ea293907f507000220081e060000a9dc2a71b1c467fb02000000" +
			"0004595a"),
	"lzma": fromHex(
		"5d00008000ffffffffffffffff0036194b01f3633463fad7e4c9bac54d0508a7ffffa4a00000"),
	"bzip2": fromHex(
		"425a6839314159265359413c40f8000004d98000104000004202a50400200022069a3210030b0b4c20fb187e2ee48a70" +
			"a120827881f0"),
}

func fromHex(text string) string {
	data, err := hex.DecodeString(text)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func TestEachCompressionIsRead(t *testing.T) {
	for name, data := range samples {
		if got, err := readText([]byte(data)); err != nil || got != sampleText || Compression([]byte(data)) != name {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
		if got, err := readText([]byte(data + data)); name != "lzma" && (err != nil || got != sampleText+sampleText) {
			t.Errorf("%s, twice: got %q, %v", name, got, err)
		}
	}
	for _, text := range []string{"BZ", "BZh9 is a region\n", "] ]\n"} {
		if got, err := readText([]byte(text)); err != nil || got != text {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestCutsAndDamageAreErrors(t *testing.T) {
	for name, data := range samples {
		for end := MagicSize; end < len(data); end++ {
			if got, err := readText([]byte(data[:end])); !isFailure(err) || !strings.Contains(err.Error(), name) {
				t.Errorf("%s cut to %d bytes: got %q, %v", name, end, got, err)
			}
			damaged := []byte(data)
			damaged[end] ^= 4
			if got, err := readText(damaged); name != "lzma" && !isFailure(err) && got != sampleText { // lzma has no checksum
				t.Errorf("%s damaged at %d: got %q, %v", name, end, got, err)
			}
		}
	}
}

// withDictionary returns the xz sample, with another setting in its first block.
func withDictionary(setting byte) []byte {
	data := []byte(samples["xz"])
	header := data[12 : 12+4*int(data[12])]
	header[bytes.Index(header, []byte("\x21\x01"))+2] = setting
	binary.LittleEndian.PutUint32(data[12+len(header):], crc32.ChecksumIEEE(header))
	return data
}

func TestDictionariesAreBounded(t *testing.T) {
	const largest, tooLarge, fourGiB = 32, 33, 40
	if got, err := readText(withDictionary(largest)); err != nil || got != sampleText {
		t.Errorf("at the limit: got %q, %v", got, err)
	}
	for name, data := range map[string][]byte{
		"xz":              withDictionary(tooLarge),
		"a second stream": append([]byte(samples["xz"]), withDictionary(fourGiB)...),
		"lzma":            []byte("]\x00\x00\x00\x7f" + samples["lzma"][5:]),
	} {
		if _, err := readText(data); !errors.Is(err, errDictionary) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	testkit.Slow(t)
	if _, err := readText(bytes.Repeat(withDictionary(largest), 100)); !errors.Is(err, errDictionary) {
		t.Errorf("many large ones: got %v", err)
	}
}

func TestToolsReadWhatIsWritten(t *testing.T) {
	want := strings.Repeat(sampleText, 10_000)
	for ending, tool := range map[string]string{".gz": "gzip", ".XZ": "xz"} {
		var data bytes.Buffer
		w, err := Compress(&data, ending)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(w, want); err != nil || w.Close() != nil {
			t.Fatal(ending, err)
		}
		if got, err := readText(data.Bytes()); err != nil || got != want {
			t.Errorf("%s: %v", ending, err)
		}
		cmd := exec.Command(testkit.Program(t, tool), "-dc")
		cmd.Stdin = &data
		if got, err := cmd.Output(); err != nil || string(got) != want {
			t.Errorf("%s: %v", tool, err)
		}
	}
	if _, err := Compress(io.Discard, ".bz2"); err == nil {
		t.Error("bzip2 is written")
	}
}

func TestTrimCompression(t *testing.T) {
	for name, want := range map[string][2]string{
		"a.cnf.gz": {"a.cnf", ".gz"}, "A.WCNF.XZ": {"A.WCNF", ".xz"}, "a.Lzma": {"a", ".lzma"}, "a.bz2": {"a", ".bz2"},
		"a.xz.cnf": {"a.xz.cnf", ""}, "gz": {"gz", ""},
	} {
		if base, ending := TrimCompression(name); [2]string{base, ending} != want {
			t.Errorf("%s: got %q and %q", name, base, ending)
		}
	}
}
