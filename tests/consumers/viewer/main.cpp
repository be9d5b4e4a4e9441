bool shows_an_image();

int main() { return shows_an_image() ? 0 : 1; }
