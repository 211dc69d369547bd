// Package gg holds what every module of the SDK shares.
package gg

// ApiError is the error of every failed call to gg. Find it with errors.As.
type ApiError struct {
	// The operation that failed, such as "files.read_file".
	Operation string `json:"operation"`
	// Why it failed, such as "not-found".
	Code string `json:"code"`
	// What went wrong.
	Message string `json:"message"`
	// The operation, the code and the message as one sentence.
	Text string `json:"text"`
}

func (e *ApiError) Error() string { return "ApiError: " + e.Text }

// Must returns a call's result, or panics with its error.
func Must[T any](result T, err error) T {
	Check(err)
	return result
}

// Check panics with a call's error, if it has one.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}
