// Package release says which build of Hansard this is.
package release

import "runtime/debug"

// These are set by the linker for a release.
var version, commit string

// Version returns the release's name or, for any other build, what Go recorded of the module.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	} else if version == "" {
		return "(devel)"
	}
	return version
}

// Commit returns the commit that was built, or "" if the build was not of a clone.
func Commit() string {
	info, ok := debug.ReadBuildInfo()
	if commit != "" || !ok {
		return commit
	}
	var revision, changes string
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			revision = setting.Value
		} else if setting.Key == "vcs.modified" && setting.Value == "true" {
			changes = "-modified"
		}
	}
	return revision + changes
}
