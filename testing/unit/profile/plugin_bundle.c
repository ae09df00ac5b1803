/* A library that only brings others in. */
const int plugin_bundle = 0;
