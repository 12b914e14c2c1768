# The gain fields of area 7a.
Hide
Type "gainfield area7a" Enter
Wait+Screen /paused/
Type "e"
Wait+Screen /done/
Type "4"
Show
Sleep 3s
