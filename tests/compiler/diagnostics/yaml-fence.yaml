```yaml
use: git
```
