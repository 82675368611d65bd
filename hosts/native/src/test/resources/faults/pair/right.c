/* Undefined, like its twin. The test fails only if both go wrong. */
int right(int *i, float *f) { *i = 1; *f = 0.0f; return *i; }
