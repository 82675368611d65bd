$CXX -O2 main.cpp shift.cpp -o prog || exit 125
[ "$(./prog)" = "1 7" ]
