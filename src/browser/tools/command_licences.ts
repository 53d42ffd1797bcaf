// Prints the licences of all that is linked into the command: command_licences.ts TARGET

import { licences } from "./licences";

console.log(licences({ target: process.argv[2], features: [] }, []));
