// Scales a real or a complex number exactly. The power may be out of range, as it is for a subnormal matrix.
#define TIMES_TWO_TO(value, exponent) ((value) * power_of_two((exponent) / 2) * power_of_two((exponent) - (exponent) / 2))
