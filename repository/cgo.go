//go:build cgo

package repository

const haveCgo = true
