# Hyperacuity, lost to a quarter turn and learned again.
Hide
Type "gainfield vernier-transfer" Enter
Wait+Screen /paused/
Type "e"
Wait+Screen /done/
Show
Sleep 3s
