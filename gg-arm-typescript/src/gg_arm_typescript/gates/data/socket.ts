import { connect } from "node:net";

connect(9, "127.0.0.1");
