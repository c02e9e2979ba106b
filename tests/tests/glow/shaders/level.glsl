const float LEVEL = 1.0;
