package main

import "gg"
import "gg/views"
import "time"

func main() {
	first := time.Date(2024, 3, 31, 0, 30, 0, 0, time.UTC).In(gg.Must(time.LoadLocation("Europe/Berlin")))
	const layout = "2006-01-02 15:04"
	views.OpenText("time_zones", first.Format(layout)+"\n"+first.Add(time.Hour).Format(layout))
}
