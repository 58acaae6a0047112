package mlirbc

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func (r *reader) readResources(index, data *cursor) {
	if index.left() == 0 {
		return
	}
	for range index.count() {
		r.readResourceGroup(index, data, store.Resource{Section: externalResources, Group: r.string(index)})
	}
	for index.left() > 0 {
		r.readResourceGroup(index, data, store.Resource{Section: dialectResources, Group: r.dialect(index)})
	}
}

func (r *reader) readResourceGroup(index, data *cursor, group store.Resource) {
	for range index.count() {
		resource := group
		resource.Key = r.string(index)
		r.spend(len(resource.Group))
		value, kind := data.cut(index.uint()), index.byte()
		if resource.IsBlob() {
			r.resourceKeys = append(r.resourceKeys, resource.Key)
		} else if resource.Section == dialectResources {
			r.resourceKeys = append(r.resourceKeys, "")
		}
		if value.left() == 0 { // it is only declared
			continue
		}
		switch {
		case kind == blobResource:
			alignment, size := value.uint(), value.uint()
			value.skipPadding(alignment)
			resource.Alignment = uint32(alignment)
			resource.Blob = store.SharedData(value.bytes(size))
		case kind == boolResource && !resource.IsBlob():
			resource.Value = strconv.FormatBool(value.bool())
		case kind == stringResource && !resource.IsBlob():
			resource.Value = syntax.Quote(r.string(&value))
		default:
			index.damagedf("a resource cannot be of kind %d", kind)
		}
		value.expectEnd("a resource")
		r.m.AddResource(resource)
	}
}

// A resourceTable holds the two sections for resources.
type resourceTable struct {
	index, data output
	alignment   int

	// builtin numbers the blobs that a dense_resource can name. They come after the other dialects' resources.
	builtin    numbered[string]
	firstBlob  uint64
	hasData    map[string]bool
	dataOfKeys output // the rows of the index for those that have data
}

func (t *resourceTable) handle(key string) uint64 { return t.firstBlob + t.builtin.index(key) }

// writeResources writes all but the builtin dialect's part of the index, to which the ops may add.
func (w *writer) writeResources() {
	type owner struct{ section, group string }
	var owners []owner
	owned := map[owner][]store.Resource{}
	numExternal := 0
	for _, resource := range w.m.CurrentResources() {
		o := owner{resource.Section, resource.Group}
		if owned[o] == nil {
			owners = append(owners, o)
			numExternal += int(bit(o.section == externalResources))
		}
		owned[o] = append(owned[o], resource)
	}
	blobs := owner{dialectResources, builtinDialect}
	owners = slices.DeleteFunc(owners, func(o owner) bool { return o == blobs })
	slices.SortStableFunc(owners, func(a, b owner) int {
		return int(bit(a.section == dialectResources)) - int(bit(b.section == dialectResources))
	})

	t := &w.resources
	t.index.count(numExternal)
	for _, o := range owners {
		if o.section == externalResources {
			t.index.uint(w.strings.index(o.group))
		} else {
			t.index.uint(w.dialects.index(o.group))
			t.firstBlob += uint64(len(owned[o]))
		}
		t.index.count(len(owned[o]))
		for _, resource := range owned[o] {
			w.resource(&t.index, resource)
		}
	}
	t.hasData = map[string]bool{}
	for _, resource := range slices.Backward(owned[blobs]) { // of two with one key, the later counts
		if !t.hasData[resource.Key] {
			t.hasData[resource.Key] = true
			t.builtin.index(resource.Key)
			w.resource(&t.dataOfKeys, resource)
		}
	}
}

// finishResources adds the builtin blobs to the index, and declares those that have no data.
func (w *writer) finishResources() {
	t := &w.resources
	if len(t.builtin.values) == 0 {
		return
	}
	t.index.uint(w.dialects.index(builtinDialect))
	t.index.count(len(t.builtin.values))
	t.index.append(&t.dataOfKeys)
	for _, key := range t.builtin.values[len(t.hasData):] {
		t.index.uint(w.strings.index(key))
		t.index.count(0)
		t.index.byte(blobResource)
	}
}

func (w *writer) resource(index *output, resource store.Resource) {
	data := &w.resources.data
	start, kind := data.len(), byte(blobResource)
	switch {
	case resource.Blob != nil:
		const mostAlignment = 1 << 24
		if bits.OnesCount32(resource.Alignment) != 1 || resource.Alignment > mostAlignment {
			failf("the alignment of the resource %q must be a power of two up to %d, but is %d", resource.Key, mostAlignment, resource.Alignment)
		}
		alignment := int(resource.Alignment)
		w.resources.alignment = max(w.resources.alignment, alignment)
		data.count(alignment)
		data.count(resource.Blob.Len())
		data.pad(alignment)
		data.bytes(resource.Blob.Bytes())
	case resource.Value == "true" || resource.Value == "false":
		kind = boolResource
		data.bool(resource.Value == "true")
	default:
		kind = stringResource
		text, _ := syntax.Unescape(resource.Value[1 : len(resource.Value)-1]) // it was checked when it was read
		data.uint(w.strings.index(text))
	}
	index.uint(w.strings.index(resource.Key))
	index.count(data.len() - start)
	index.byte(kind)
}
