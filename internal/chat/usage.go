package chat

// Stored is what a user, or all of a tenant's, now hold.
type Stored struct {
	Conversations int64 `json:"conversations"`
	Messages      int64 `json:"messages"`
	Bytes         int64 `json:"bytes"`
}

// User is someone for whom something has been written.
type User struct {
	ID string `json:"id"`
	Stored
	CreatedAt Time `json:"created_at" db:"created_at"`
	UpdatedAt Time `json:"updated_at" db:"updated_at"`
}

// Usage is what was written with one model on one day. Deleting does not lower it.
type Usage struct {
	Day          Date     `json:"day"`
	Model        Nullable `json:"model"`
	Messages     int64    `json:"messages"`
	Bytes        int64    `json:"bytes"`
	InputTokens  int64    `json:"input_tokens" db:"input_tokens"`
	OutputTokens int64    `json:"output_tokens" db:"output_tokens"`
	TotalTokens  int64    `json:"total_tokens" db:"total_tokens"`
}

// Date is a day in UTC, counted from 1970.
type Date int64

// Date returns the day on which t falls.
func (t Time) Date() Date {
	if t < 0 {
		t -= Time(Day) - 1
	}
	return Date(t / Time(Day))
}

// MarshalJSON writes the day as "2026-01-31".
func (d Date) MarshalJSON() ([]byte, error) {
	noon := Time(d)*Time(Day) + Time(12*Hour)
	return append(noon.AppendJSON(nil)[:len(`"2006-01-02`)], '"'), nil
}
