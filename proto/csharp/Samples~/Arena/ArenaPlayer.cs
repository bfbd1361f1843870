// Put this on an empty object in a scene with a camera. WASD moves, Space attacks, and 1 to 9 switch form.
using System.Collections.Generic;
using UnityEngine;

namespace Formshift.Samples
{
    public sealed class ArenaPlayer : MonoBehaviour
    {
        public string host = "127.0.0.1";
        public int port = 7777;
        public bool tls;
        public string room = "r1";
        public string playerName = "unity";

        readonly Dictionary<int, Renderer> bodies = new Dictionary<int, Renderer>();
        readonly List<GameObject> scenery = new List<GameObject>();
        Client client;
        int? lastHeading;
        string lastRefusal = "";

        void OnEnable()
        {
            // Heartbeats are answered from Update, which otherwise stops when the window loses focus.
            Application.runInBackground = true;
            var options = new ClientOptions { Host = host, Port = port, Tls = tls, Room = room, Name = playerName };
            client = Client.Connect(options);
            client.SnapshotLoaded += replacesEvents => BuildScene();
            client.Events.Despawned += e => RemoveBody(e.Entity);
            client.Events.Leave += e => RemoveBody(e.Entity);
            client.Events.SwitchResult += e => lastRefusal = e.Result == "success" || e.Buffered ? "" : e.Result;
        }

        void OnDisable()
        {
            client?.Dispose();
            ClearScene();
        }

        void Update()
        {
            if (client.Poll() == ClientState.Closed)
                return;
            ReadKeys();
            foreach (Entity entity in client.Room.Entities)
                Draw(entity);
            if (client.Own != null)
            {
                Camera.main.transform.position = client.Pose(client.Own).ToUnity() + new Vector3(0, 14, -8);
                Camera.main.transform.rotation = Quaternion.Euler(60, 0, 0);
            }
        }

        void ReadKeys()
        {
            int? heading = Units.ToAngle(new Vector3(Input.GetAxisRaw("Horizontal"), 0, Input.GetAxisRaw("Vertical")));
            client.Steer(heading);
            // Moving does not turn an entity.
            if (heading != null && heading != lastHeading)
                client.Face(heading.Value);
            lastHeading = heading;
            if (client.Pressed("attack", Input.GetKey(KeyCode.Space)))
                client.Attack();
            RuleNode forms = client.Room.Rules["forms"];
            for (int i = 0; i < forms.Count && i < 9; i++)
                if (client.Pressed(forms[i].Name, Input.GetKey(KeyCode.Alpha1 + i)))
                    client.Switch(forms[i].Name);
        }

        void Draw(Entity entity)
        {
            Renderer body;
            if (!bodies.TryGetValue(entity.Id, out body))
                bodies[entity.Id] = body = MakeBody();
            body.gameObject.SetActive(entity.IsAlive);
            body.transform.position = client.Pose(entity).ToUnity() + Vector3.up;
            body.transform.rotation = Units.ToRotation(client.Pose(entity).Facing);
            bool isOwn = entity == client.Own;
            string form = isOwn ? client.Hud.Form : entity.Form, phase = isOwn ? client.Hud.Phase : entity.Phase;
            Color color;
            if (phase != "idle" ||
                !ColorUtility.TryParseHtmlString(client.Room.Rules["forms"][form]["color"].Text, out color))
                color = Color.white;
            body.material.color = color;
        }

        static Renderer MakeBody()
        {
            GameObject body = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            Transform nose = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            nose.position = new Vector3(0, 0.5f, 0.5f);
            nose.localScale = new Vector3(0.2f, 0.2f, 0.5f);
            nose.SetParent(body.transform);
            return body.GetComponent<Renderer>();
        }

        void RemoveBody(int id)
        {
            Renderer body;
            // When the whole scene unloads, Unity may have destroyed it first.
            if (bodies.TryGetValue(id, out body) && body != null)
                Destroy(body.gameObject);
            bodies.Remove(id);
        }

        void ClearScene()
        {
            foreach (int id in new List<int>(bodies.Keys))
                RemoveBody(id);
            foreach (GameObject box in scenery)
                Destroy(box);
            scenery.Clear();
        }

        void BuildScene()
        {
            ClearScene();
            RuleNode map = client.Room.Rules["maps"][client.Welcome.Map];
            AddBox(map["bounds"], 10, Color.gray);
            for (int i = 0; i < map["walls"].Count; i++)
                AddBox(map["walls"][i], 2000, Color.white);
            for (int i = 0; i < map["grates"].Count; i++)
                AddBox(map["grates"][i], 1000, Color.black);
        }

        void AddBox(RuleNode box, int heightMm, Color color)
        {
            Vector3 min = Units.ToUnity(box["min_x"].Int, 0, box["min_z"].Int);
            Vector3 max = Units.ToUnity(box["max_x"].Int, heightMm, box["max_z"].Int);
            GameObject cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
            cube.transform.position = (min + max) / 2;
            cube.transform.localScale = max - min;
            cube.GetComponent<Renderer>().material.color = color;
            scenery.Add(cube);
        }

        void OnGUI()
        {
            if (client.State != ClientState.Joined || client.Own == null)
            {
                GUILayout.Label($"{client.State} {client.ErrorCode} {client.ErrorMessage}");
                return;
            }
            Hud hud = client.Hud;
            GUILayout.Label($"{client.RoundTripMs:0} ms, prediction: {client.Prediction}");
            GUILayout.Label($"hp {client.Own.Hp}/{client.Own.MaxHp}, energy {hud.Energy}/{hud.MaxEnergy}");
            GUILayout.Label($"{hud.Form}, {hud.Phase}");
            GUILayout.Label($"cooldown {hud.SwitchWaitTicks}/{hud.SwitchWholeTicks} {lastRefusal}");
            RuleNode forms = client.Room.Rules["forms"];
            for (int i = 0; i < forms.Count && i < 9; i++)
            {
                string form = forms[i].Name;
                string note = form == hud.BufferedForm ? "next" : client.CanSwitch(form) ? "ready" : "";
                GUILayout.Label($"[{i + 1}] {form} ({hud.SwitchCost(form)}) {note}");
            }
            // A player's name must not be read as markup.
            var plain = new GUIStyle(GUI.skin.label) { richText = false };
            foreach (Entity entity in client.Room.Entities)
            {
                Vector3 plate = client.Pose(entity).ToUnity() + new Vector3(0, Units.ToMetres(entity.AnchorMm), 0);
                Vector3 onScreen = Camera.main.WorldToScreenPoint(plate);
                if (entity.IsAlive && onScreen.z > 0)
                    GUI.Label(new Rect(onScreen.x - 30, Screen.height - onScreen.y - 24, 200, 24),
                              $"{entity.Name} {entity.Hp}", plain);
            }
        }
    }
}
