package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

// formatsOfEnding has the formats that an ending promises, the usual one first. An
// ending that is not here, such as .txt or .out, promises nothing.
var formatsOfEnding = map[string][]string{
	".cnf": {"dimacs"}, ".dimacs": {"dimacs"}, ".opb": {"opb", "opb24"}, ".pbo": {"opb", "opb24"},
	".knf": {"knf"}, ".icnf": {"icnf"}, ".wcnf": {"wcnf"},
	".mzn": {"mzn"}, ".asp": {"asp"}, ".lp": {"lp", "asp"}, ".tex": {"latex"},
	".drat": {"drat"}, ".drup": {"drat"}, ".lrat": {"lrat"}, ".ckpt": {"checkpoint"}, ".param": {"csplib"},
	".csv": {"csv"}, ".json": {"json"}, ".jsonl": {"json"}, ".ndjson": {"json"}, ".md": {"markdown"},
	".html": {"html"}, ".htm": {"html"}, ".svg": {"svg"}, ".png": {"png"}, ".pdf": {"pdf"},
}

// foreignEndings are those of well-known formats that nqsat never writes.
var foreignEndings = strings.Fields(`.mps .dzn .fzn .smt2 .aig .aag .qdimacs .gcnf .wbo .frat .pbp
	.tsv .xls .xlsx .ods .parquet .xml .yaml .yml .toml .doc .docx .rtf
	.jpg .jpeg .gif .webp .bmp .tif .tiff .eps .ps .svgz .zip .7z .tar .tgz .zst .zstd .z .lz4 .bz2 .lzma`)

// chooseFormat is the one rule for every output file: its ending picks the format,
// and after that the compression. It returns the format that a flag has given, or
// else that of the ending, or else "". It refuses an ending that promises something
// other than the file would hold.
func chooseFormat[T ~string](path string, given T, writable ...T) (T, error) {
	base, compression := textio.TrimCompression(path)
	ending := strings.ToLower(filepath.Ext(base))
	if _, inner := textio.TrimCompression(base); slices.Contains(foreignEndings, compression) || inner != "" {
		return "", fmt.Errorf("cannot write %s: nqsat compresses only once, to .gz or .xz", path)
	}
	promised, isKnown := formatsOfEnding[ending]
	switch {
	case !isKnown && !slices.Contains(foreignEndings, ending):
		return given, nil
	case !isKnown || !slices.Contains(writable, T(promised[0])):
		return "", fmt.Errorf("cannot write %s: this output has no %s form; end its name in %s", path, ending,
			usualEndings(writable))
	case given == "" && ending == ".lp":
		return "", fmt.Errorf("cannot write %s: .lp is the ending of two formats; "+
			"add --format lp for integer programming, or --format asp for answer set programming", path)
	case given != "" && !slices.Contains(promised, string(given)):
		return "", fmt.Errorf("cannot write %s as %s: its ending says %s; change the name or the format", path, given,
			promised[0])
	}
	return cmp.Or(given, T(promised[0])), nil
}

func usualEndings[T ~string](formats []T) string {
	var endings []string
	for _, format := range formats {
		ending := cmp.Or(map[T]string{
			"dimacs": ".cnf", "csplib": ".param", "markdown": ".md", "latex": ".tex", "checkpoint": ".ckpt",
		}[format], "."+string(format))
		if formatsOfEnding[ending] != nil {
			endings = append(endings, ending)
		}
	}
	return listOf(endings, "or")
}
