import { help } from "no_such_package";

help();
