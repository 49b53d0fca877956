// The worker that holds the engine, and coordinates its searches.
import { expose } from 'comlink';
import { createEngineOn } from '../../engine/engine.js';
import { Inside } from './inside.js';
import { browserPlatform } from './platform.js';

expose(new Inside(createEngineOn(browserPlatform())));
