import { Connection } from './connection.ts';
import type { Route } from './sender.ts';

/** Over all origins. */
const MAX_IDLE_CONNECTIONS = 64;

/**
 * Lends connections, and takes each back when its request is over. undici's Agent cannot limit idle
 * sockets: after 300 sites it held 300, and with `maxOrigins: 64` it failed the other 236 requests.
 */
export class Pool {
  private readonly open = new Set<Connection>();
  /** Oldest first. */
  private readonly idle: { key: string; connection: Connection }[] = [];
  private isClosed = false;

  lease(route: Route, { fresh = false } = {}): Connection {
    if (this.isClosed) throw new Error('the client was closed');
    const key = route.proxy ? `${route.url.origin} ${route.proxy.href}` : route.url.origin;
    const index = fresh ? -1 : this.idle.findLastIndex((entry) => entry.key === key);
    const [entry] = index < 0 ? [] : this.idle.splice(index, 1);
    const connection = entry?.connection ?? new Connection(route);
    this.open.add(connection);
    connection.client.once('drain', () => this.takeBack(key, connection));
    return connection;
  }

  drop(connection: Connection): void {
    if (this.open.delete(connection)) connection.destroy();
  }

  close(): void {
    this.isClosed = true;
    this.idle.length = 0;
    for (const connection of this.open) this.drop(connection);
  }

  private takeBack(key: string, connection: Connection): void {
    if (!this.open.has(connection) || !connection.client.stats.connected) {
      this.drop(connection);
      return;
    }
    connection.reused = true;
    this.idle.push({ key, connection });
    const oldest = this.idle.length > MAX_IDLE_CONNECTIONS && this.idle.shift();
    if (oldest) this.drop(oldest.connection);
  }
}
