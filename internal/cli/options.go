package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

var flagOfOption = map[kind.Option]string{
	kind.OptFirst: "--first", kind.OptCount: "--count", kind.OptUnique: "--unique",
	kind.OptSize: "--size", kind.OptSide: "-n", kind.OptGivens: "--queen or --block",
	kind.OptDiagonals: "--diagonals", kind.OptPuzzle: "--puzzle", kind.OptAssume: "--assume",
	kind.OptInputFormat: "--input-format", kind.OptSolver: "--solver", kind.OptEncoding: "--encoding",
	kind.OptCardEncoding: "--card-encoding", kind.OptPBEncoding: "--pb-encoding", kind.OptProof: "--proof",
	kind.OptCertify: "--certify", kind.OptTrace: "--trace", kind.OptShard: "--shard", kind.OptCheckpoint: "--checkpoint",
	kind.OptIntEncoding: "--int-encoding",
	kind.OptPresolve:    "--presolve", kind.OptReduced: "--reduced", kind.OptCubes: "a split into cubes",
}

// inFlags returns an error's message, with the flags in place of any options that it names.
func inFlags(err error) string {
	refusal, ok := errors.AsType[*kind.Refusal](err)
	if !ok {
		return err.Error()
	}
	spelled := refusal.Spell(func(o kind.Option) string { return flagOfOption[o] })
	return strings.Replace(err.Error(), refusal.Error(), spelled, 1)
}

// noteIdle says that a flag has no effect, if there is a reason. It does so even under --quiet.
func (c *console) noteIdle(flag, reason string) {
	if reason != "" {
		c.say(doubtful, fmt.Sprintf("nqsat: %s has no effect: %s", flag, reason))
	}
}

// noteIdleOptions is noteIdle for the options that choose a problem's formula.
func (c *console) noteIdleOptions(t kind.Traits, o encode.CNFOptions, reduced bool) {
	isChosen := func(e encode.Encoding) bool { return e != "" && e != encode.Auto && e != encode.PB }
	for _, option := range kind.Chosen(map[kind.Option]bool{
		kind.OptEncoding: isChosen(o.Encoding), kind.OptCardEncoding: isChosen(o.CardEncoding),
		kind.OptPBEncoding: isChosen(o.PBEncoding), kind.OptReduced: reduced,
	}) {
		reason := t.Idle(option)
		if o.Encoding == encode.PB && option != kind.OptReduced {
			reason = "--encoding pb keeps every constraint whole"
		}
		c.noteIdle(flagOfOption[option], reason)
	}
}

func defineEncodings(flags *pflag.FlagSet, atMostOne, card, pb *encode.Encoding, usage string) {
	withAuto := func(list []encode.Encoding) []encode.Encoding {
		return append([]encode.Encoding{encode.Auto}, list...)
	}
	choiceFlag(flags, atMostOne, "encoding", encodingChoices(), usage)
	choiceFlag(flags, card, "card-encoding", withAuto(encode.CardEncodings()), "the `ENCODING` of at-most-k")
	choiceFlag(flags, pb, "pb-encoding", withAuto(encode.PBEncodings()), "the `ENCODING` of weighted sums")
}

func encodingChoices() []encode.Encoding {
	return append(append([]encode.Encoding{encode.Auto}, encode.Encodings()...), encode.PB)
}
