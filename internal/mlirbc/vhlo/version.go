package vhlo

import "fmt"

// A Version is a release of StableHLO, as 100*major + minor, so that 1.15.2 is 115. Patch releases change nothing.
type Version int

// VersionOf returns the version in the producer of a portable artifact, and 0 for any other producer.
func VersionOf(producer string) Version {
	var major, minor uint16
	if _, err := fmt.Sscanf(producer, "StableHLO_v%d.%d", &major, &minor); err != nil {
		return 0
	}
	return Version(100*int(major) + min(int(minor), 99))
}

// String returns major.minor.
func (v Version) String() string { return fmt.Sprintf("%d.%d", v/100, v%100) }

// Container returns the version of MLIR's binary format that the release can read.
func (v Version) Container() uint64 {
	switch {
	case v < 10:
		return 0
	case v < 12:
		return 1
	case v < 14:
		return 3
	case v < 15:
		return 4
	}
	return 6
}

// FirstWithContainer returns the first release that can read that version of MLIR's binary format.
func FirstWithContainer(container uint64) Version {
	v := Version(9)
	for v < 15 && v.Container() < container {
		v++
	}
	return v
}

// Lacks returns the error for something that came only with a later version.
func (v Version) Lacks(what string, since Version) error {
	return fmt.Errorf("the artifact is for StableHLO %s, but %s needs %s; export the model for a later version", v, what, since)
}
