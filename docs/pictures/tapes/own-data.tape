# The generated image, rebuilt by the network and by PCA.
Hide
Type "gainfield data-identity" Enter
Wait+Screen /generated example/
Enter
Wait+Screen /paused/
Type "e"
Wait+Screen /done/
Show
Sleep 3s
