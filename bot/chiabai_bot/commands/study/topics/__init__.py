"""Each topic's words and pictures: the question as it is asked, and as it is explained."""
