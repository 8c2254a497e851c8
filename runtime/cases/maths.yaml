- about: a negative number loses its sign
  page: ControlA_D/abs.html
  code: 'return abs(-17);'
  gives: '17'
- about: the logarithm of 0 is no number
  page: ControlE_R/log.html
  code: 'return isnan(log(0));'
  gives: 'true'
- about: a positive one stays
  page: ControlA_D/abs.html
  code: 'return abs(17);'
  gives: '17'
- about: a negative number loses its sign
  page: ControlE_R/fabs.html
  code: 'return fabs(-0.75);'
  gives: '0.75'
- about: an int becomes a float
  page: ControlE_R/fabs.html
  code: 'return fabs(3);'
  gives: '3.0'
- about: a fraction goes up
  page: ControlA_D/ceil.html
  code: 'return ceil(2.1);'
  gives: '3.0'
- about: a negative fraction goes towards 0
  page: ControlA_D/ceil.html
  code: 'return ceil(-2.9);'
  gives: '-2.0'
- about: a whole number stays
  page: ControlA_D/ceil.html
  code: 'return ceil(5.0);'
  gives: '5.0'
- about: a fraction goes down
  page: ControlE_R/floor.html
  code: 'return floor(2.9);'
  gives: '2.0'
- about: a negative fraction goes away from 0
  page: ControlE_R/floor.html
  code: 'return floor(-2.1);'
  gives: '-3.0'
- about: the result fits an int
  page: ControlE_R/floor.html
  code: 'int n = floor(7.8); return n;'
  gives: '7'
- about: the remainder of floats
  page: ControlE_R/fmod.html
  code: 'return fmod(7.5, 2.0);'
  gives: '1.5'
- about: the sign is that of the dividend
  page: ControlE_R/fmod.html
  code: 'return fmod(-7.5, 2.0);'
  gives: '-1.5'
- about: the divisor's sign does not matter
  page: ControlE_R/fmod.html
  code: 'return fmod(7.5, -2.0);'
  gives: '1.5'
- about: a whole power
  page: ControlE_R/pow.html
  code: 'return pow(3.0, 4.0);'
  gives: '81.0'
- about: integers give a float
  page: ControlE_R/pow.html
  code: 'return pow(2, 10);'
  gives: '1024.0'
- about: a negative exponent
  page: ControlE_R/pow.html
  code: 'return pow(2.0, -2.0);'
  gives: '0.25'
- about: a negative base with a whole exponent
  page: ControlE_R/pow.html
  code: 'return pow(-2.0, 3.0);'
  gives: '-8.0'
- about: exponent 0 gives 1
  page: ControlE_R/pow.html
  code: 'return pow(5.0, 0.0);'
  gives: '1.0'
- about: a square
  page: ControlS_Z/sqrt.html
  code: 'return sqrt(6.25);'
  gives: '2.5'
- about: the root of 0
  page: ControlS_Z/sqrt.html
  code: 'return sqrt(0.0);'
  gives: '0.0'
- about: a negative number has no root
  page: ControlS_Z/sqrt.html
  code: 'return isnan(sqrt(-1.0));'
  gives: 'true'
- about: of 0 it is 1
  page: ControlE_R/exp.html
  code: 'return exp(0.0);'
  gives: '1.0'
- about: of 1 it is 0
  page: ControlE_R/log.html
  code: 'return log(1.0);'
  gives: '0.0'
- about: of a power of ten
  page: ControlE_R/log10.html
  code: 'return log10(1000.0);'
  gives: '3.0'
- about: a factor times a power of two
  page: ControlE_R/ldexp.html
  code: 'return ldexp(1.5, 4);'
  gives: '24.0'
- about: a negative exponent halves
  page: ControlE_R/ldexp.html
  code: 'return ldexp(8.0, -1);'
  gives: '4.0'
- about: of 0 it is 0
  page: ControlS_Z/sin.html
  code: 'return sin(0.0);'
  gives: '0.0'
- about: of 0 it is 1
  page: ControlA_D/cos.html
  code: 'return cos(0.0);'
  gives: '1.0'
- about: of 0 it is 0
  page: ControlS_Z/tan.html
  code: 'return tan(0.0);'
  gives: '0.0'
- about: of 0 it is 0
  page: ControlA_D/asin.html
  code: 'return asin(0.0);'
  gives: '0.0'
- about: beyond 1 it is no number
  page: ControlA_D/asin.html
  code: 'return isnan(asin(1.5));'
  gives: 'true'
- about: of 1 it is 0
  page: ControlA_D/acos.html
  code: 'return acos(1.0);'
  gives: '0.0'
- about: below -1 it is no number
  page: ControlA_D/acos.html
  code: 'return isnan(acos(-1.5));'
  gives: 'true'
- about: of 0 it is 0
  page: ControlA_D/atan.html
  code: 'return atan(0.0);'
  gives: '0.0'
- about: the y coordinate comes first
  page: ControlA_D/atan2.html
  code: 'return atan2(0.0, 4.0);'
  gives: '0.0'
- about: of 0 it is 0
  page: ControlS_Z/sinh.html
  code: 'return sinh(0.0);'
  gives: '0.0'
- about: of 0 it is 1
  page: ControlA_D/cosh.html
  code: 'return cosh(0.0);'
  gives: '1.0'
- about: it tends to 1
  page: ControlS_Z/tanh.html
  code: 'return tanh(100.0);'
  gives: '1.0'
- about: half a turn is pi
  page: ControlA_D/deg2rad.html
  code: 'return fabs(deg2rad(180.0) - 3.14159265) < 0.000001;'
  gives: 'true'
- about: pi is half a turn
  page: ControlE_R/rad2deg.html
  code: 'return fabs(rad2deg(3.14159265) - 180.0) < 0.000001;'
  gives: 'true'
- about: an ordinary number
  page: ControlE_R/isnan.html
  code: 'return isnan(1.5);'
  gives: 'false'
- about: an ordinary number
  page: ControlE_R/isinf.html
  code: 'return isinf(1.5);'
  gives: 'false'
- about: the largest int
  page: ControlE_R/maxINT.html
  code: 'return maxINT();'
  gives: '2147483647'
- about: the smallest int
  page: ControlE_R/minINT.html
  code: 'return minINT();'
  gives: '-2147483647 - 1'
- about: the largest uint
  page: ControlE_R/maxUINT.html
  code: 'return maxUINT();'
  gives: '4294967295u'
- about: the smallest uint
  page: ControlE_R/minUINT.html
  code: 'return minUINT();'
  gives: '0u'
- about: the largest long
  page: ControlE_R/maxLONG.html
  code: 'return maxLONG();'
  gives: '9223372036854775807L'
- about: the smallest long
  page: ControlE_R/minLONG.html
  code: 'return minLONG();'
  gives: '-9223372036854775807L - 1L'
- about: the largest ulong
  page: ControlE_R/maxULONG.html
  code: 'return maxULONG();'
  gives: '18446744073709551615UL'
- about: the smallest ulong
  page: ControlE_R/minULONG.html
  code: 'return minULONG();'
  gives: '0UL'
- about: the largest float is beyond 1e308
  page: ControlE_R/maxFLOAT.html
  code: 'return maxFLOAT() > 1.79e308;'
  gives: 'true'
- about: the smallest float is negative
  page: ControlE_R/minFLOAT.html
  code: 'return minFLOAT() < -1.79e308;'
  gives: 'true'
