package main

import (
	"os"
	"runtime/debug"
)

// headroom is never touched, and so takes no memory. The collector counts it as live, and lets that much more
// garbage gather: a server's own heap is a few megabytes, and would be collected a hundred times a second.
var headroom []byte

// easeCollector is called once a server has started. It leaves the collector alone if the environment sets it.
func easeCollector() {
	debug.FreeOSMemory()
	if headroom == nil && os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		headroom = make([]byte, 32<<20)
	}
}
