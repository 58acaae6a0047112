package preserve

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// finishFile copies what follows the last op, less the blobs that new data has superseded, and with the new ones.
func (p *printer) finishFile() {
	current := p.m.CurrentResources()
	isKept := map[store.Span]bool{}
	var added []store.Resource
	for _, r := range current {
		if r.Span.IsEmpty() {
			added = append(added, r)
		}
		isKept[r.Span] = true
	}
	lists := p.blobLists()
	for i, list := range lists {
		var more []store.Resource
		if i == len(lists)-1 {
			more, added = added, nil
		}
		p.blobList(list, isKept, more)
	}
	p.copyTo(len(p.text))
	if len(added) > 0 {
		p.startLine("")
		p.write("{-# dialect_resources: { builtin: { ")
		p.newBlobs(added, "", ", ")
		p.write(" } } #-}" + p.lineEnd())
	}
}

// blobLists returns the blobs that lie ahead of the cursor, with those that share a pair of braces in one list.
func (p *printer) blobLists() (lists [][]store.Resource) {
	for _, r := range p.m.Resources {
		switch {
		case !r.IsBlob() || int(r.Span.Start) < p.at:
		case r.StartsGroup:
			lists = append(lists, []store.Resource{r})
		default:
			lists[len(lists)-1] = append(lists[len(lists)-1], r)
		}
	}
	return lists
}

// blobList writes the kept blobs of a list, each with the comma ahead of it unless it now comes first, and then the added ones.
func (p *printer) blobList(list []store.Resource, isKept map[store.Span]bool, added []store.Resource) {
	if len(added) == 0 && !slices.ContainsFunc(list, func(r store.Resource) bool { return !isKept[r.Span] }) {
		return
	}
	p.copyTo(int(list[0].Span.Start))
	separator := ", "
	if p.isBlank() {
		separator = "," + p.lineEnd() + p.indentation()
	}
	lead := ""
	for _, r := range list {
		if isKept[r.Span] {
			if lead == "" {
				p.skipTo(int(r.Span.Start))
			}
			p.copyTo(int(r.Span.End))
			lead = separator
		}
		p.skipTo(int(r.Span.End))
	}
	p.newBlobs(added, lead, separator)
}

func (p *printer) newBlobs(blobs []store.Resource, lead, separator string) {
	for _, r := range blobs {
		p.write(lead + r.Key + ": ")
		p.write(r.Value)
		lead = separator
	}
}
