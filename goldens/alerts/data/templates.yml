groups:
  - name: templates
    rules:
      - alert: Data
        expr: one
        annotations:
          text: |-
            {{ $value }}|{{ .Value }}|{{ $labels }}|{{ .Labels.job }}|{{ $labels.nope }}|{{ $labels.__name__ }}
      - alert: Humanize
        expr: many
        annotations:
          text: |-
            {{ $value | humanize }} {{ $value | humanize1024 }} {{ $value | humanizeDuration }}
            {{ $value | humanizePercentage }}
      - alert: FloatVerbs
        expr: many
        annotations:
          text: |-
            {{ printf "%.2f %5.1f|%-8.3g|%e %E %g %G %v %.0f %+.1f %08.2f % f" $value $value $value $value $value $value $value $value $value $value $value $value }}
      - alert: WrongVerbs
        expr: one
        annotations:
          text: |-
            {{ printf "%d %s %q %t %5v %.3v %+v" $value $value $value $value $value $value $value }}
      - alert: WrongCounts
        expr: one
        annotations:
          text: |-
            {{ $value | printf "%.2f%" }} {{ $value | printf "%.2f%%" }} {{ printf "%s %s" "a" }}
            {{ printf "%s" "a" 1 2.5 }} {{ printf "%.1f% used" $value }}
      - alert: StringVerbs
        expr: one
        annotations:
          text: |-
            {{ printf "%f %d %.2f %5s|%-5s|%.2s %q %x %X %v" "a" "b" "12" "é" "c" "éàü" "a\"b\n" "hi" "hi" true }}
      - alert: IntegerVerbs
        expr: one
        annotations:
          text: |-
            {{ printf "%d %5d %-5d| %05d %x %#x %o %b %c %+d %.3d %T %T %T" 1 2 3 -4 255 255 8 5 233 3 7 1 1.0 "a" }}
      - alert: Indexes
        expr: one
        annotations:
          text: |-
            {{ printf "%[2]s %[1]s %s" "a" "b" }} {{ printf "%*d %.*f" 4 2 1 2.55 }}
            {{ printf "%[5]s" 1 }} {{ printf "%s %v" $labels $labels }}
      - alert: Print
        expr: one
        annotations:
          text: |-
            {{ print 1 2 "a" "b" 3 4.0 1e3 true }}|{{ println 1 "a" 2.5 }}|{{ 0x10 }} {{ 1_000 }}
            {{ 'a' }} {{ -1.50 }} {{ 1e6 }} {{ 010 }}
      - alert: Trimming
        expr: one
        annotations:
          text: |-
            a  {{- " b " -}}  c {{/* no */}} d {{- /* no */ -}} e {{- 3 }} {{-3}}
      - alert: Comparisons
        expr: many
        annotations:
          text: |-
            {{ if gt $value 1.0 }}big{{ else if lt $value 0.0 }}neg{{ else }}small{{ end }}
            {{ ge $value 1.0 }} {{ le $value 1.0 }} {{ eq $value 0.0 }} {{ ne $value 0.0 }}
      - alert: MixedComparison
        expr: one
        annotations:
          text: |-
            {{ if gt $value 1 }}big{{ end }}
      - alert: Logic
        expr: one
        annotations:
          text: |-
            {{ eq $labels.job "x" "api" }} {{ and 1 0 2 }} {{ or 0 "" "z" }} {{ not $labels.nope }}
            {{ and $labels.nope (index $labels 1) }} {{ 1 | and 2 }} {{ 1 | or 0 }}
      - alert: Maps
        expr: one
        annotations:
          text: |-
            {{ range $k, $v := $labels }}{{ $k }}={{ $v }},{{ end }}{{ range $labels }}{{ . }}{{ break }}{{ end }}
            {{ len $labels }} {{ len "é" }} {{ index $labels "job" }}{{ index $labels "no" }}
      - alert: Scopes
        expr: one
        annotations:
          text: |-
            {{ with $labels.nope }}x{{ else }}none{{ end }}
            {{ with $x := $labels.job }}{{ . }}{{ $x }}{{ $.Labels.job }}{{ end }}
            {{ $a := 1 }}{{ if true }}{{ $a = 2 }}{{ $a := 5 }}{{ end }}{{ $a }}
      - alert: Queries
        expr: one
        annotations:
          text: |-
            {{ range query "up" | sortByLabel "instance" }}{{ .Labels.instance }}:{{ .Value }}
            {{ label "instance" . }}
            {{ value . }};{{ else }}none{{ end }}{{ range query "nope" }}x{{ else }}none{{ end }}
      - alert: BuiltQueries
        expr: one
        annotations:
          text: |-
            {{ with printf "up{instance='%s'}" "b" | query }}{{ . | first | value | humanize }}{{ end }}
            {{ (index (query "1+1") 0).Value }} {{ len (query "up") }}
            {{ range $i, $s := query "up" }}{{ if eq $i 0 }}{{ continue }}{{ end }}{{ $i }}{{ end }}
      - alert: EmptyQuery
        expr: one
        annotations:
          text: |-
            {{ query "nope" | first | value }}
      - alert: Cases
        expr: one
        annotations:
          text: |-
            {{ title "aa bb-cc d_e f.g éa o'k 1a" }} {{ toUpper "aéß" }} {{ toLower "AÉ" }}
            {{ match "a+" "baa" }} {{ match "^a" "ba" }}
      - alert: Replacements
        expr: one
        annotations:
          text: |-
            {{ reReplaceAll "(.*):(.*)" "$2-${1}x $1x $$ $ $9" "a:b" }}
            {{ reReplaceAll "a*" "-" "baacé" }} {{ reReplaceAll "(?P<n>b)" "[$n]" "abc" }}
            {{ reReplaceAll "" "." "aé" }} {{ $labels.job | reReplaceAll "^a" "X" }}
      - alert: Hosts
        expr: one
        annotations:
          text: |-
            {{ stripPort "a.b:80" }} {{ stripPort "[::1]:80" }} {{ stripPort "::1" }}
            {{ stripPort "a" }} {{ stripDomain "a.b.c:80" }} {{ stripDomain "a.b" }}
            {{ stripDomain "1.2.3.4:80" }} {{ stripDomain "[::1]:9" }} {{ stripDomain "1.2.3.4" }}
      - alert: Durations
        expr: one
        annotations:
          text: |-
            {{ parseDuration "1h2m10ms" }} {{ "90" | humanizeDuration }} {{ 5 | humanize }}
            {{ "1e3" | humanize }} {{ 1435065584.128 | humanizeTimestamp }}
            {{ toTime 1435065584.128 }} {{ (toTime 86400).Unix }}
      - alert: Layouts
        expr: one
        annotations:
          text: |-
            {{ (toTime 1435065584.128).Format "2006-01-02T15:04:05Z07:00 Mon Jan _2 3:4:5PM pm January Monday 06 .000 .999999 MST -0700 002" }}
            {{ (0 | toTime).UTC.Year }}
      - alert: External
        expr: one
        annotations:
          text: |-
            {{ $externalLabels.region }} {{ $externalURL }} {{ .ExternalLabels.region }}
            {{ .ExternalURL }} {{ graphLink "up{a=\"b c\"}" }} {{ tableLink "up" }}
            {{ urlquery "a b&c/é" }} {{ html "<a&'\">" }} {{ safeHtml "<b>" }}
      - alert: Definitions
        expr: one
        annotations:
          text: |-
            {{ define "x" }}[{{ .arg0 }} {{ .arg1 }}
            {{ .arg2 }}]{{ end }}{{ template "x" (args 1 "b") }}{{ block "y" $labels }}{{ .job }}{{ end }}
            {{ slice "abcdef" 1 3 }} {{ slice "abc" 1 }} {{ `raw"` }}
      - alert: UnknownField
        expr: one
        annotations:
          text: |-
            {{ .Nope }}
      - alert: MissingLabel
        expr: one
        annotations:
          text: |-
            {{ $labels.nope }}
