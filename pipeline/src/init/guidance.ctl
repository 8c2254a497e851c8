// Guidance for semipure. Functions are known by the start of their names. Take the // off what you need.

// A mock stands in for the function of that name, yours or a built-in, in every generated test.
// The search varies what sp_ask returns, and each test arranges it by its key.
//
// string mock_readSerialNumber(int slot)
// {
//   return "SN-" + sp_ask(sp_external, "serial number of slot " + slot, 1000);
// }

// A factory makes the objects of a class, or the values of one parameter. The search varies its parameters.
//
// shared_ptr<Pump> factory_Pump(int speed)
// {
//   shared_ptr<Pump> pump = new Pump("pump1");
//   pump.start(speed);
//   return pump;
// }
//
// string factory_parseAddress_address(int block, int word)
// {
//   return "DB" + block + ".DBW" + word;
// }

// A seed makes calls that the search then starts from.
//
// void seed_addresses()
// {
//   parseAddress("DB10.DBX4.7");
// }

// A parameterised test states what must hold for all inputs. A counterexample is a finding with a failing test.
//
// void test_speedStaysInRange(float temperature)
// {
//   assume(temperature > -50);
//   assert(pumpSpeed(temperature) <= 100, "the speed is a percentage");
// }
