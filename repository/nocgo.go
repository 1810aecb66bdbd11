//go:build !cgo

package repository

const haveCgo = false
