# Two hidden units have found x and y.
Hide
Type "gainfield location" Enter
Wait+Screen /paused/
Type "e"
Wait+Screen /done/
Show
Sleep 3s
