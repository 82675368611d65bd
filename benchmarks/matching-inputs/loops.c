void scale(float *restrict a, const float *restrict b, int n) { for (int i = 0; i < n; i++) a[i] = b[i] * 2.0f; }
int sum(int *a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }
void mm(int n, double *c, double *a, double *b) { for (int i=0;i<n;i++) for (int k=0;k<n;k++) for (int j=0;j<n;j++) c[i*n+j]+=a[i*n+k]*b[k*n+j]; }
void sat(unsigned char *p, int n, int d) { for (int i=0;i<n;i++) { int v=p[i]+d; p[i]= v>255?255:v; } }
