// Package release says which build of Hansard this is.
package release

import "runtime/debug"

// version is set by the linker for a release archive.
var version string

// Version returns the release's name or, for any other build, what Go recorded of the module.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	} else if version == "" {
		return "(devel)"
	}
	return version
}
