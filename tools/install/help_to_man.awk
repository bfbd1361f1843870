# Turns `formshift --help`, and then the --help of each command, into a man page.

function roff(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\\\-", text)
    gsub(/'/, "\\\\(aq", text)
    while (sub(/`/, "\\\\fB", text))
        sub(/`/, "\\\\fR", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

function item(term, meaning) {
    sub(/ +$/, "", term)
    sub(/^ +/, "", meaning)
    print ".TP\n" term "\n" roff(meaning)
    after_blank = 0
}

NR == 1 {
    print ".TH FORMSHIFT 1 \"\" \"" version "\" \"User Commands\"\n.nh\n.ad l"
    sub(/ is /, " - ")
    sub(/\.$/, "")
    print ".SH NAME\n" roff($0)
    next
}

/^Usage: / {
    sub(/^Usage: /, "")
    if (++usages == 1)
        print ".SH SYNOPSIS\n" roff($0) "\n.SH DESCRIPTION"
    else
        print (usages == 2 ? ".SH COMMANDS\n" : "") ".SS \"" roff($0) "\""
    part = usages == 1 ? "commands" : "text"
    after_blank = 0
    is_under_heading = 1
    next
}

/^$/ { after_blank = !is_under_heading; next }
{ is_under_heading = 0 }
/^Flags:$/ { part = "flags"; next }
/^Example:$/ { part = "example"; print ".PP\nExample:"; next }

/^  / && part == "commands" {
    name = substr($0, 3, 17)
    sub(/ +$/, "", name)
    item("\\fB" roff(name) "\\fR", substr($0, 20))
    next
}

# The name of a flag's value is one word after one space. A flag that has none has more spaces.
/^  / && part == "flags" {
    match($0, /^  [^ ]+( [^ ]+)?/)
    meaning = substr($0, RLENGTH + 1)
    value = split(substr($0, 1, RLENGTH), words, " ") > 1 ? " \\fI" roff($2) "\\fR" : ""
    item("\\fB" roff($1) "\\fR" value, meaning)
    next
}

/^  / && part == "example" {
    print ".RS\n" roff(substr($0, 3)) "\n.RE"
    next
}

{
    print (after_blank ? ".PP\n" : "") roff($0)
    after_blank = 0
}
