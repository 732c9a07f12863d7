rules:
	a: {}
