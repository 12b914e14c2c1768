# Depth, found with no teacher.
Hide
Type "gainfield imax-depth" Enter
Wait+Screen /paused/
Type "e"
Wait+Screen /done/
Show
Sleep 3s
