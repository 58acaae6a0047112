package main

import "sync"

// leastBytesToReserveHeap is the size of an input that outgrows the collector's first goal.
// For a smaller one, mapping the reserve would cost more than it saves.
const leastBytesToReserveHeap = 128 << 10

// reserveHeap keeps the collector from running all the time while the live heap is small.
// The reserve is never touched, so it takes no memory.
var reserveHeap = sync.OnceValue(func() []byte { return make([]byte, 24<<20) })
